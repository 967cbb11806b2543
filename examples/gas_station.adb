-- A gas station
-- Two customers share one pump. Each pays the operator in advance, who
-- switches the pump on. The pump reports when it is done, and the operator
-- hands out the change.
-- The predicates and the properties are in gas_station.query.
-- Try it: remove `when not Busy =>`. The operator can then call the pump
-- while the pump calls the operator, and they wait for each other.
with Ada.Text_IO; use Ada.Text_IO;

procedure Gas_Station is
   type Number is range 1 .. 2;

   task Operator is
      entry Prepay (Who : in Number);
      entry Charge;
   end Operator;

   task Pump is
      entry Activate;
      entry Start;
      entry Finish;
   end Pump;

   task type Customer (Own : Number) is
      entry Change;
   end Customer;

   Ann : Customer (1);
   Ben : Customer (2);

   procedure Fill_Tank is
   begin
      Pump.Start;
      Put_Line ("pumping");
      Pump.Finish;
   end Fill_Tank;

   task body Operator is
      Busy  : Boolean := False;
      Payer : Number := 1;
   begin
      loop
         select
            when not Busy =>
               accept Prepay (Who : in Number) do
                  Payer := Who;
               end Prepay;
               Busy := True;
               Pump.Activate;
         or
            accept Charge;
            case Payer is
               when 1 => Ann.Change;
               when 2 => Ben.Change;
            end case;
            Busy := False;
         end select;
      end loop;
   end Operator;

   task body Pump is
   begin
      loop
         accept Activate;
         accept Start;
         accept Finish;
         Operator.Charge;
      end loop;
   end Pump;

   task body Customer is
   begin
      loop
         Operator.Prepay (Own);
         Fill_Tank;
         accept Change;
      end loop;
   end Customer;

begin
   null;
end Gas_Station;
