procedure Model is
   task Server is
      entry Ask;
   end Server;

   task Client;

   task body Server is
   begin
      loop
         select
            accept Ask;
         or
            terminate;
         end select;
      end loop;
   end Server;

   task body Client is
   begin
      Server.Ask;
   end Client;
begin
   null;
end Model;
