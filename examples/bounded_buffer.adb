-- A bounded buffer
-- A producer sends 1, 2 and 3 to a consumer, through a buffer with two
-- slots. When both are done, the buffer takes its `terminate` alternative:
-- the program ends properly, which is no deadlock.
-- The predicates and the properties are in bounded_buffer.query.
-- Try it: remove `or terminate;`, and the buffer waits for ever. Or remove
-- `Front := Front + 1;`, and the consumer gets the wrong items.
with Ada.Text_IO; use Ada.Text_IO;

procedure Bounded_Buffer is
   Size : constant := 2;

   type Item is range 1 .. 3;
   type Slot is mod Size;

   task Buffer is
      entry Put (Value : in Item);
      entry Get (Value : out Item);
   end Buffer;

   task Producer;
   task Consumer;

   task body Buffer is
      Slots       : array (Slot) of Item := (others => 1);
      Front, Back : Slot := 0;
      Count       : Integer range 0 .. Size := 0;
   begin
      loop
         select
            when Count < Size =>
               accept Put (Value : in Item) do
                  Slots (Back) := Value;
               end Put;
               Back := Back + 1;
               Count := Count + 1;
         or
            when Count > 0 =>
               accept Get (Value : out Item) do
                  Value := Slots (Front);
               end Get;
               Front := Front + 1;
               Count := Count - 1;
         or terminate;
         end select;
      end loop;
   end Buffer;

   task body Producer is
   begin
      for Next in Item loop
         Buffer.Put (Next);
      end loop;
   end Producer;

   task body Consumer is
      Got : Item;
   begin
      for Round in Item loop
         Buffer.Get (Got);
         Put_Line (Item'Image (Got));
      end loop;
   end Consumer;

begin
   null;
end Bounded_Buffer;
